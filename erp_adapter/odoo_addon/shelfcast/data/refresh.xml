<odoo>
    <!-- Here and not in init(), which runs before the other models have their columns. -->
    <function model="shelfcast.draft" name="_create_echo_view"/>
    <function model="stock.warehouse" name="_shelfcast_fill_in"/>

    <data noupdate="1">
        <record id="refresh_forecasts" model="ir.cron">
            <field name="name">shelfcast: refresh forecasts</field>
            <field name="model_id" ref="model_shelfcast_forecast"/>
            <field name="state">code</field>
            <field name="code">model._refresh_on_schedule()</field>
            <field name="interval_number">1</field>
            <field name="interval_type">hours</field>
        </record>
    </data>
</odoo>
